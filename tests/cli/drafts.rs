//! Conversations about a draft.
