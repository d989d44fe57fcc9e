//! A scan simulator, for training and for evaluation. Shapes come centred, with an RMS radius near 1 and z up.

mod camera;
mod defects;
mod oddity;
mod room;
mod scan;
mod surroundings;

pub use camera::{above_horizon, keep_visible};
pub use defects::{add_noise, add_strays, cut_hole, densify, keep_random, warp};
pub use oddity::oddity;
pub use room::{Room, room};
pub use scan::{corrupt, scan, scan_with_scraps};
pub use surroundings::{crowd, gather, scrap, supported};
