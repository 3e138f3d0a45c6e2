"""Seoul Metro's passenger counts, daily or as means, to one month's table of means."""
