"""The ontology and the shapes, as RDF and as pages."""
