"""Prints each name below `tf`, for the editor to complete."""
from tensorflow._api.exports import SYMBOLS

print("\n".join(SYMBOLS))
