"""From a reading to what a campaign would gain by it, and then into the campaign."""
