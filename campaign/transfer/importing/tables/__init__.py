"""Rosters, ledgers and contact lists, from the cells of a spreadsheet. Nothing here touches the database."""
