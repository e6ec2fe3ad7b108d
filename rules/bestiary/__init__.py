"""What the bestiaries of both rule sets have in common: grades, draws by weight, and reading what a GM asks for."""
