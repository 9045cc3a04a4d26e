"""The ways to an entity: the home page, search, the explorer, reconciliation, and their APIs."""
