"""Writing wrappers: from example values, or from the pages alone."""
