//! The few layers that every network here is made of, and their gradients.

mod backward;
mod norm;
mod parameters;
mod pool;
mod tape;

pub use backward::Gradients;
pub use parameters::{Dense, Layout, Parameter, Role};
pub use pool::Groups;
pub use tape::{Node, Tape};
