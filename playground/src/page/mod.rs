//! What passes between the playground and the page around it: calls, events, time and the picture's size.

mod calls;
mod clock;
mod outbox;
mod pace;
mod signals;
mod viewport;

pub use calls::{Answer, parse};
pub use clock::now;
pub use outbox::Outbox;
pub use pace::Pace;
pub use signals::Signals;
pub use viewport::Viewport;
