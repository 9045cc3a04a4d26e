"""What all routes are made of: the request, the snapshot, formats, responses and the parts of pages."""
