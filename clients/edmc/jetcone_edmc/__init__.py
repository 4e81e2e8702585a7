"""The plugin's logic, and in `window` and `preferences` its widgets."""
