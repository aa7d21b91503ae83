//! Questions about the figures.
