"""URLs that are added one by one: fetched, checked, summarised and filed."""
