"""Listings: text in any notation to programs, and programs back to text."""
