//! The default network's layers: patches exchange features with their neighbours, at two scales.

use super::graph::{Dense, Groups, Layout, Node, Tape};
use super::input::Input;
use super::patches::{NEIGHBOURS, PATCH_FEATURES, PATCH_POINTS, POINT_FEATURES, REGIONS};

const POINT_WIDTH: usize = 32;
const PATCH_WIDTH: usize = 64;
const REGION_WIDTH: usize = 160;
const TOP_WIDTH: usize = 384;

#[derive(Clone, Debug)]
struct Block {
    exchange: Dense,
    widen: Dense,
    narrow: Dense,
}

impl Block {
    fn new(layout: &mut Layout, width: usize) -> Self {
        Self {
            exchange: layout.residual(width, width),
            widen: layout.dense(width, 2 * width),
            narrow: layout.residual(2 * width, width),
        }
    }

    fn forward(&self, tape: &mut Tape, input: Node, neighbours: Groups) -> Node {
        // Mapping before pooling costs one product for each patch, not one for each neighbour.
        let own = tape.linear(input, self.exchange.weights);
        let strongest = tape.max(own, neighbours);
        let contrast = tape.add_scaled(strongest, -1.0, own);
        let contrast = tape.normalise(contrast, self.exchange.norm);
        let mixed = tape.add_scaled(input, 1.0, contrast);
        tape.release(input, mixed);
        let wide = tape.dense_relu(mixed, self.widen);
        let update = tape.dense(wide, self.narrow);
        let output = tape.add_scaled(mixed, 1.0, update);
        tape.release(mixed, output)
    }
}

#[derive(Clone, Debug)]
pub struct PatchNet {
    points: Dense,
    embed: [Dense; 2],
    patch_blocks: Vec<Block>,
    down: Dense,
    region_blocks: Vec<Block>,
    top: Dense,
}

impl PatchNet {
    pub const WIDTH: usize = 2 * TOP_WIDTH;

    pub fn new(layout: &mut Layout) -> Self {
        Self {
            points: layout.dense(POINT_FEATURES, POINT_WIDTH),
            embed: [
                layout.dense(POINT_WIDTH + PATCH_FEATURES, PATCH_WIDTH),
                layout.dense(PATCH_WIDTH, PATCH_WIDTH),
            ],
            patch_blocks: (0..2).map(|_| Block::new(layout, PATCH_WIDTH)).collect(),
            down: layout.dense(PATCH_WIDTH, REGION_WIDTH),
            region_blocks: (0..3).map(|_| Block::new(layout, REGION_WIDTH)).collect(),
            top: layout.dense(REGION_WIDTH, TOP_WIDTH),
        }
    }

    /// Returns one row for each shape, and the max-pooling among its columns.
    pub fn forward(&self, tape: &mut Tape, batch: &[&Input]) -> (Node, Node) {
        let links =
            |level: usize| batch.iter().map(|input| input.links[level].as_slice()).collect::<Vec<_>>();
        let (near_patches, near_regions) = (links(0), links(1));
        let into_regions: Vec<&[u32]> =
            near_patches.iter().map(|near| &near[..REGIONS * NEIGHBOURS]).collect();
        let listed = |per_shape| Groups::Listed { size: NEIGHBOURS, per_shape };

        let offsets = tape.input(batch.iter().map(|input| &input.tables[0]));
        let mapped = tape.linear(offsets, self.points.weights);
        let outline = tape.max(mapped, Groups::Runs(PATCH_POINTS));
        tape.release(offsets, outline);
        let outline = tape.normalise_relu(outline, self.points.norm);
        let summary = tape.input(batch.iter().map(|input| &input.tables[1]));
        let patches = tape.concat(outline, summary);
        let patches = tape.dense_relu(patches, self.embed[0]);
        let patches = tape.dense(patches, self.embed[1]);
        tape.release(offsets, patches);
        let patches =
            self.patch_blocks.iter().fold(patches, |x, block| block.forward(tape, x, listed(&near_patches)));

        let regions = tape.linear(patches, self.down.weights);
        let regions = tape.max(regions, listed(&into_regions));
        let regions = tape.normalise(regions, self.down.norm);
        tape.release(patches, regions);
        let regions =
            self.region_blocks.iter().fold(regions, |x, block| block.forward(tape, x, listed(&near_regions)));

        let top = tape.dense_relu(regions, self.top);
        let (maximum, mean) = (tape.max(top, Groups::Runs(REGIONS)), tape.mean(top, REGIONS));
        (tape.concat(maximum, mean), maximum)
    }
}
