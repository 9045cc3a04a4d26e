"""Engines on other machines: a Dask cluster, a SPARQL store and OpenSearch. None is needed by default."""
