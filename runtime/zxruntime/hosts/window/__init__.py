"""The window host. Nothing else imports pygame."""
