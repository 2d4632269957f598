"""From paths, graphs and uploads to the sources that a knowledge base holds."""
