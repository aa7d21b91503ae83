//! Words what a memory or the policy does to the draft.
