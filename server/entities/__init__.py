"""An entity's URI, its RDF documents and its page."""
