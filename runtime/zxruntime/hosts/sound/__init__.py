"""The speaker and the AY chip, as samples."""
