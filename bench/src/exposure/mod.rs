//! What measuring 256 objects adds to drawing their view once.

mod scene;
mod view;

use fogline::exposure::{Exposure, ExposureInput, Object, Shape};
use fogline::wgpu;

use crate::{Outcome, report};
use scene::Kind;
use view::View;

const REPEATS: usize = 15;

fn shape(kind: &Kind) -> fogline::exposure::ShapeBuilder<'_> {
    Shape::builder(&kind.mesh.positions, &kind.mesh.triangles)
}

/// Times a frame that only draws, and one that also measures, reads back and waits for the answer.
pub fn batch() -> Outcome {
    let mut instance = wgpu::InstanceDescriptor::new_without_display_handle();
    instance.flags = wgpu::InstanceFlags::empty();
    let adapter = pollster::block_on(wgpu::Instance::new(instance).request_adapter(&Default::default()))?;
    eprintln!("  adapter: {}", adapter.get_info().name);
    let (device, queue) = &pollster::block_on(adapter.request_device(&Default::default()))?;
    let (ground, subjects) = (scene::ground(), scene::subjects());
    let (cameras, lights) = ([scene::camera()], scene::lights());
    let view = View::new(device, &cameras[0], subjects.iter().chain([&ground]));
    let mut objects = vec![Object::occluder(&shape(&ground).spots(0).build()?)];
    for kind in &subjects {
        let shape = shape(kind).build()?;
        for place in &kind.places {
            objects.push(Object::subject(objects.len() as u64, &shape).placed(*place));
        }
    }
    let input = ExposureInput::new(&cameras, &objects, &lights);
    let mut exposure = Exposure::new(device)?;

    let frame = |record: &mut dyn FnMut(&mut wgpu::CommandEncoder)| {
        let mut encoder = device.create_command_encoder(&Default::default());
        view.draw(&mut encoder);
        record(&mut encoder);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is there");
    };
    let mut measure = || {
        frame(&mut |encoder| assert_eq!(exposure.measure(device, queue, encoder, &input), Ok(true)));
        let report = exposure.take_report().and_then(Result::ok).expect("one readback holds every answer");
        assert_eq!(report.measurements.iter().filter(|seen| seen.share > 0.0).count(), 256);
    };
    // The first frame compiles and uploads.
    measure();
    let [drawn, both] = report::medians(REPEATS, [&mut || frame(&mut |_| {}), &mut measure]);

    let added = (both - drawn) / drawn;
    report::row(&[
        "Exposure of 256 objects, one readback",
        &format!("adds {}", report::time(both - drawn)),
        &format!("drawing that view once at 1920 × 1080: {}", report::time(drawn)),
        &format!("adds {added:.2}×"),
    ]);
    report::check(added <= 2.0, "adds at most 2×");
    Ok(())
}
