//! Rules as buyers word them, by what they do to the order list.
