"""Making and changing courses, with no Qt: tables of levels, ramps and diagram tools."""
