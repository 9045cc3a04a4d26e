"""The review page of `serve --curate`."""
