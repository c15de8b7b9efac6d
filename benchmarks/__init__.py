"""Speed and memory measurements. Run them with `python run.py bench`."""
