//! Many cameras, many subjects and readbacks in flight.

use fogline::exposure::{Camera, ExposureInput, Lights, Mark, Object};
use fogline::glam::{Mat4, Vec3, vec3};
use fogline::wgpu;

use crate::meshes::Mesh;
use crate::share::from_z;

#[test]
fn every_subject_of_a_crowd_gets_its_own_answer() {
    let mut rig = rig!();
    let card = Mesh::panel(Vec3::ZERO, 0.8, 0.8).builder().spots(100).build().unwrap();
    let mut objects: Vec<_> = (0..300_u16)
        .map(|id| {
            let place = vec3(f32::from(id % 20) - 9.5, f32::from(id / 20) - 7.0, 0.0);
            Object::subject(id.into(), &card).placed(Mat4::from_translation(place))
        })
        .collect();
    objects.push(Mesh::panel(vec3(-10.0, 0.0, 1.0), 20.0, 20.0).occluder());
    let seen = rig.lit(&from_z(30.0), &objects, &Lights::default());
    let expected: Vec<_> = (0..300).map(|id| (id, f32::from(id % 20 >= 10))).collect();
    assert_eq!(seen.iter().map(|each| (each.id, each.share)).collect::<Vec<_>>(), expected);
}

#[test]
fn cameras_share_a_batch_and_do_not_see_their_own_bodies() {
    let mut rig = rig!();
    let objects = [0.0, 5.0, 10.0].map(|x| Mesh::cuboid(Vec3::X * x, Vec3::ONE).subject(x as u64));
    let mut cameras = [0.0, 5.0, 10.0].map(|x| Camera::all_round(Vec3::X * x));
    (cameras[0].body, cameras[1].body, cameras[1].subjects) = (Some(0), Some(5), Some(vec![10]));
    let report = rig.run(&ExposureInput::new(&cameras, &objects, &Lights::default())).unwrap();
    let found: Vec<_> =
        report.measurements.iter().map(|each| (each.camera, each.id, each.relative_share)).collect();
    assert_eq!(found, [(0, 5, 1.0), (0, 10, 0.0), (1, 10, 1.0), (2, 0, 0.0), (2, 5, 0.0), (2, 10, 1.0)]);
}

#[test]
fn batches_in_flight_keep_their_own_inputs_while_shapes_come_and_go() {
    let mut rig = rig!();
    let (cameras, lights) = ([from_z(9.0)], Lights::default());
    let mut sizes = Vec::new();
    for _ in 0..4 {
        let mut encoder = rig.encoder();
        for ticket in 0..5 {
            let wall = Mesh::panel(vec3(ticket as f32 / 4.0 - 1.0, 0.0, 0.001), 1.0, 2.0);
            let objects = [Mesh::panel(Vec3::ZERO, 1.0, 1.0).subject(ticket), wall.occluder()];
            let mut input = ExposureInput::new(&cameras, &objects, &lights);
            input.ticket = ticket;
            assert_eq!(rig.exposure.measure(&rig.device, &rig.queue, &mut encoder, &input), Ok(ticket < 4));
        }
        assert_eq!(rig.exposure.take_report(), None);
        rig.finish(encoder);
        for ticket in 0..4 {
            let report = rig.exposure.take_report().unwrap().unwrap();
            assert_eq!((report.ticket, report.measurements[0].id), (ticket, ticket));
            assert_near!(report.measurements[0].share, 1.0 - ticket as f32 / 4.0, 0.01);
        }
        assert_eq!(rig.exposure.take_report(), None);
        sizes.push(rig.exposure.gpu_bytes());
    }
    assert!(sizes.iter().all(|size| *size == sizes[0]), "{sizes:?}");
}

#[test]
fn empty_batches_and_empty_meshes_answer() {
    let mut rig = rig!();
    assert_eq!(rig.run(&ExposureInput::new(&[], &[], &Lights::default())).unwrap().measurements, []);
    let line = Mesh::panel(Vec3::ZERO, 1.0, 0.0);
    let objects =
        [Mesh::default().subject(1), line.subject(2), Mesh::panel(Vec3::NEG_Z, 1.0, 1.0).subject(3)];
    let shares: Vec<_> =
        rig.lit(&from_z(5.0), &objects, &Lights::default()).iter().map(|each| each.share).collect();
    assert_eq!(shares, [0.0, 0.0, 1.0]);
}

#[test]
fn a_dropped_encoder_blocks_nothing_and_shapes_outlast_a_device() {
    let mut rig = rig!();
    let (cameras, lights) = ([from_z(5.0)], Lights::default());
    let objects = [Mesh::panel(Vec3::ZERO, 1.0, 1.0).subject(1)];
    let input = ExposureInput::new(&cameras, &objects, &lights);
    let mut encoder = rig.encoder();
    rig.exposure.measure(&rig.device, &rig.queue, &mut encoder, &input).unwrap();
    drop(encoder);
    assert!(rig.exposure.take_report().unwrap().unwrap_err().to_string().contains("submitted"));
    let before = rig.run(&input).unwrap();
    rig.device.destroy();
    assert_eq!(rig!().run(&input).unwrap(), before);
}

#[test]
fn marks_show_which_surface_was_counted() {
    let mut rig = rig!();
    let (cameras, lights) = ([from_z(5.0)], Lights::default());
    let objects = [
        Mesh::cuboid(Vec3::ZERO, Vec3::ONE).subject(1),
        Mesh::panel(vec3(1.0, 0.0, 2.0), 2.0, 2.0).occluder(),
    ];
    let mut input = ExposureInput::new(&cameras, &objects, &lights);
    input.marks = true;
    let share = rig.run(&input).unwrap().measurements[0].share;

    let (marks, count) = rig.exposure.marks();
    let size = u64::from(count) * size_of::<Mark>() as u64;
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let copy = rig.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    });
    let mut encoder = rig.encoder();
    encoder.copy_buffer_to_buffer(marks, 0, &copy, 0, size);
    encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., Result::unwrap);
    rig.finish(encoder);
    let bytes = copy.get_mapped_range(..).unwrap();
    let marks: &[Mark] = bytemuck::cast_slice(&bytes);
    for mark in marks {
        let front = (mark.position.z - 0.5).abs() < 1e-5;
        assert_eq!(mark.state, u32::from(front) + u32::from(front && mark.position.x < 0.0), "{mark:?}");
    }
    assert_near!(marks.iter().filter(|mark| mark.state == 2).count() as f32 / count as f32, share, 1e-4);
    assert_near!(marks.iter().map(|mark| std::f32::consts::PI * mark.radius.powi(2)).sum(), 6.0, 0.01);
}
