"""The `canaries` kind: planted indirect identifiers that a judge should report."""
