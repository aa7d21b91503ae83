//! What a sentence of a memory or the policy does to the draft.
