"""New publications and new studies."""
