//! Blitter benchmark scenes, and a fair way to time contenders on them.
//!
//! `paintkart bench` and the peer benchmark in `benches/peers` share all of this.

mod art;
mod chart;
mod contender;
mod limits;
mod ours;
mod report;
mod scene;
mod timing;

pub use art::{Art, Image, Opacity};
pub use chart::chart;
pub use contender::{Contender, Painter, Target};
pub use limits::Limit;
pub use ours::Ours;
pub use report::{Comparison, comparisons, limit_table, peer_table};
pub use scene::{Draw, Placement, Scene, Size};
pub use timing::{Effort, Results, Row, run};
