"""Programs that rebuild the data in grammars/. NOTICE gives their commands."""
