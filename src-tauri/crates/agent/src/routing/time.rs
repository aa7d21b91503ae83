//! The words of a request that say when.

use std::ops::Range;

use crate::{Pattern, pattern};

/// "Last week's orders" is a topic, so a possessive is matched here and refused below.
static TIME: Pattern = pattern!(
    r"(?x)\b(?:published\ )?(?:
        (?:(?:in|over|during|from|within)\ (?:the\ )?)?
          (?:(?:last|past|previous)\ (?:(?:[0-9]{1,3}|two|three|four|five|six|ten|twelve)\ )?|this\ )(?:day|week|month|year)s?
      | (?:from\ )?(?:yesterday|today)
      | (?:since|in|from|before|after)\ (?:
          (?:january|february|march|april|may|june|july|august|september|october|november|december)(?:\ (?:19|20)[0-9]{2})?
        | (?:19|20)[0-9]{2})
    )\b(?:['’]s|-)?"
);

fn time_phrase(request: &str) -> Option<Range<usize>> {
    TIME.find_iter(request).find(|found| !found.as_str().contains(['\'', '’', '-'])).map(|found| found.range())
}

/// The request without those words, and the words.
pub fn split_time(request: &str) -> (String, &str) {
    match time_phrase(request) {
        Some(span) => (format!("{}{}", request[..span.start].trim_end(), &request[span.end..]), &request[span]),
        None => (request.to_owned(), ""),
    }
}
