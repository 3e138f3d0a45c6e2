"""Execute, cache and render. Knows nothing of any one lesson."""
