"""One module for each family of the API. `exports` tells where their names appear."""
