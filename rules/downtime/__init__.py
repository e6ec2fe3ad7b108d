"""The weeks between adventures, a day at a time. The forecast and the real advance both live them through here."""
