//! Learned descriptors: the second paper's networks, and the default one.

mod attention;
mod branch;
mod graph;
mod input;
mod l_esf;
mod l_shot;
mod network;
mod patch_net;
mod patches;
mod set_net;
mod shape_frame;
mod stored;
mod train;

pub use attention::attention;
pub use branch::Design;
pub use network::{Look, Network, Winner};
pub use patches::PATCH_POINTS;
pub use train::{Course, Nuisance, Rates, Trainer};
