//! Live reload: wakes the editor when its file is saved elsewhere.

use std::{
    path::{Path, PathBuf},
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

/// One save may be several writes, which are reported together after this long.
const DEBOUNCE_TIME: Duration = Duration::from_millis(150);

#[derive(Default)]
struct FileWatch {
    path: Option<PathBuf>,
    /// It watches until it is dropped.
    debouncer: Option<Debouncer<RecommendedWatcher>>,
    /// The debouncer's thread sets it.
    folder_has_changed: Arc<AtomicBool>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_the_file.in_set(FrameSet::Update));
}

fn follow_the_file(
    editor: Option<ResMut<Editor>>,
    mut watch: Local<FileWatch>,
    waker: Res<EventLoopProxyWrapper>,
    mut notices: ResMut<Notices>,
) {
    let path = editor
        .as_ref()
        .and_then(|editor| editor.document.path.as_deref());
    if watch.path.as_deref() != path
        && let Err(error) = watch.switch_to(path, &waker)
    {
        notices.push(Notice::Failed(format!(
            "Changes made to the file elsewhere will not be noticed: {error}"
        )));
    }
    if let Some(mut editor) = editor
        && watch.folder_has_changed.swap(false, Ordering::Relaxed)
    {
        editor.document.reload();
    }
}

impl FileWatch {
    fn switch_to(
        &mut self,
        path: Option<&Path>,
        waker: &EventLoopProxyWrapper,
    ) -> notify::Result<()> {
        self.path = path.map(Path::to_owned);
        self.debouncer = None;
        let Some(path) = path else {
            return Ok(());
        };
        let folder_has_changed = self.folder_has_changed.clone();
        let waker = (**waker).clone();
        let mut debouncer = new_debouncer(DEBOUNCE_TIME, move |_| {
            folder_has_changed.store(true, Ordering::Relaxed);
            // It fails only once the window is gone.
            let _ = waker.send_event(WinitUserEvent::WakeUp);
        })?;
        // Many text editors save by putting a new file in the old one's place, so it is the folder
        // that is watched.
        let file = path.canonicalize()?;
        let folder = file.parent().unwrap_or(&file);
        debouncer
            .watcher()
            .watch(folder, RecursiveMode::NonRecursive)?;
        self.debouncer = Some(debouncer);
        Ok(())
    }
}
