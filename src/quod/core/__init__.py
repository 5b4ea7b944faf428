"""What every layer shares: results, trace events, errors, limits, settings and workers."""
