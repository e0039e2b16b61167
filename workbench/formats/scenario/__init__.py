"""The scenario file format: positions, entries and expectations."""
