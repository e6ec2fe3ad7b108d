"""The pages of a campaign that plays by the Perrin Conventions, where they differ from the others."""
