//! The canvas's surface, and the view of its size.

use crate::scene::{Scene, View};
use wgpu::{Device, Surface, SurfaceConfiguration, SurfaceTexture};

pub struct Canvas {
    surface: Surface<'static>,
    config: SurfaceConfiguration,
    /// `None` until the canvas has had an area.
    view: Option<View>,
}

/// wgpu leaves a depth texture on linear filtering, with which WebGL2 reads every texel of it as 0.
#[cfg(feature = "webgl")]
fn allow_depth_loads(device: &Device, depth: &wgpu::Texture) {
    use web_sys::WebGl2RenderingContext as Gl;
    let Some(gl) = device.as_webgl_context() else { return };
    gl.bind_texture(Gl::TEXTURE_2D, device.as_webgl_texture(depth).as_ref());
    for filter in [Gl::TEXTURE_MIN_FILTER, Gl::TEXTURE_MAG_FILTER] {
        gl.tex_parameteri(Gl::TEXTURE_2D, filter, Gl::NEAREST as i32);
    }
}

impl Canvas {
    /// `config` is applied once the canvas has a size.
    pub fn new(surface: Surface<'static>, config: SurfaceConfiguration) -> Self {
        Self { surface, config, view: None }
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.view.as_ref().map_or(0, View::gpu_bytes)
    }

    /// The canvas's next texture at `size`, and the view that its scene is drawn in.
    pub fn acquire(
        &mut self,
        device: &Device,
        scene: &Scene,
        size: [u32; 2],
    ) -> Option<(SurfaceTexture, &View)> {
        let size = size.map(|side| side.min(device.limits().max_texture_dimension_2d));
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(device, &self.config);
            self.view = Some(scene.view(device, size));
            #[cfg(feature = "webgl")]
            self.view.iter().for_each(|view| allow_depth_loads(device, view.depth().texture()));
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(texture)
            | wgpu::CurrentSurfaceTexture::Suboptimal(texture) => Some((texture, self.view.as_ref()?)),
            _ => {
                self.config.width = 0;
                None
            }
        }
    }
}
