//! The objects that the tools build, which are those of the village.

use fogline::glam::Vec3;
use fogline::level::{Mesh, Object};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::LazyLock;

/// A model that comes with the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stock {
    /// One storey under a pitched roof.
    House,
    /// A pine.
    Tree,
}

#[derive(Deserialize)]
struct Triangles {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

static MODELS: LazyLock<HashMap<Stock, Object>> = LazyLock::new(|| {
    let file: HashMap<Stock, Triangles> =
        serde_json::from_str(include_str!("../../../maps/stock.json")).expect("maps/generator writes it");
    let model = |(stock, Triangles { positions, triangles }): (Stock, _)| {
        let object = Mesh::new(positions, triangles).and_then(|mesh| Object::new(stock.name(), mesh));
        (stock, object.expect("maps/generator writes whole meshes"))
    };
    file.into_iter().map(model).collect()
});

impl Stock {
    /// What its instances' names begin with.
    pub fn name(self) -> &'static str {
        match self {
            Self::House => "house",
            Self::Tree => "tree",
        }
    }

    /// It stands on the origin, and reaches into the ground so that it does not float on a slope.
    pub fn model(self) -> &'static Object {
        &MODELS[&self]
    }
}
