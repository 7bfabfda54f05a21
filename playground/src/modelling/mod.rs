//! Triangles and textures that are made on the CPU, for the parts of a level and for models.

pub mod art;
pub mod buildings;
pub mod clipping;
pub mod ground_map;
pub mod network;
pub mod raster;
pub mod scan;
pub mod section;
pub mod segments;
pub mod shapes;
pub mod site;
pub mod skirt;
pub mod stock;
pub mod wall_tops;
