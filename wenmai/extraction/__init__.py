"""Reading keyphrases, datasets and methods out of titles, abstracts and citation contexts."""
