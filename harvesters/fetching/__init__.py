"""HTTP: a client for services, and guarded fetching and rendering for pages that nobody vouches for."""
