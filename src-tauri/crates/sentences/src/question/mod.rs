//! Questions about demand and requests for a buy: reading them, and wording the figures that answer them.

mod answer;
mod buy;
mod read;
mod window;

pub use answer::{Figures, Group, answer};
pub use buy::Wanted;
pub use read::{Kind, Question};
pub use window::days_named;
