//! Live reload: wakes the editor when its file is saved elsewhere.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use notify_debouncer_mini::{
    Debouncer, new_debouncer,
    notify::{self, RecommendedWatcher, RecursiveMode},
};

use super::Editor;
use crate::app::{
    frame::FrameSet,
    notices::{Notice, Notices},
};

#[derive(Default)]
struct Watch {
    path: Option<PathBuf>,
    watcher: Option<Debouncer<RecommendedWatcher>>,
    is_stirred: Arc<AtomicBool>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_the_file.in_set(FrameSet::Update));
}

fn follow_the_file(
    editor: Option<ResMut<Editor>>,
    mut watch: Local<Watch>,
    waker: Res<EventLoopProxyWrapper>,
    mut notices: ResMut<Notices>,
) {
    let path = editor
        .as_ref()
        .and_then(|editor| editor.document.path.as_ref());
    if watch.path.as_ref() != path {
        let (is_stirred, waker) = (watch.is_stirred.clone(), (**waker).clone());
        let started = path.map(|path| -> notify::Result<_> {
            let mut watcher = new_debouncer(Duration::from_millis(150), move |_| {
                is_stirred.store(true, Ordering::Relaxed);
                // It fails only once the window is gone.
                let _ = waker.send_event(WinitUserEvent::WakeUp);
            })?;
            // Many text editors save by putting a new file in the old one's place, so it is the folder that is watched.
            let file = path.canonicalize()?;
            watcher
                .watcher()
                .watch(file.parent().unwrap_or(&file), RecursiveMode::NonRecursive)?;
            Ok(watcher)
        });
        if let Some(Err(error)) = &started {
            notices.push(Notice::Failed(format!(
                "Changes made to the file elsewhere will not be noticed: {error}"
            )));
        }
        (watch.path, watch.watcher) = (path.cloned(), started.and_then(Result::ok));
    }
    if let Some(mut editor) = editor.filter(|_| watch.is_stirred.swap(false, Ordering::Relaxed)) {
        editor.document.reload();
    }
}
