"""From a network's probabilities to replies."""
