//! What an export does to the files that are in its folder already.

use crate::{Ran, run_in};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn exported() -> Self {
        let folder = Self::empty();
        folder.export().quietly();
        folder
    }

    fn export(&self) -> Ran {
        run_in(self.0.path(), &["export", "--classic", "--out", "."], "")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Returns the new text.
    fn edit(&self, name: &str, change: impl Fn(&str) -> String) -> String {
        let text = change(&fs::read_to_string(self.path(name)).unwrap());
        fs::write(self.path(name), &text).unwrap();
        text
    }

    fn files(&self) -> BTreeMap<String, String> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        let read = |name: String| (name.clone(), fs::read_to_string(self.path(&name)).unwrap());
        entries.map(|entry| read(entry.file_name().into_string().unwrap())).collect()
    }
}

#[test]
fn every_edit_is_kept_beside_the_new_file() {
    let folder = Folder::exported();
    let mut expected = folder.files();
    for name in expected.clone().into_keys() {
        for (infix, before, after) in [(".edited.", "", " "), (".edited-2.", "Mine\n", "")] {
            let kept = name.replace('.', infix);
            expected
                .insert(kept.clone(), folder.edit(&name, |text| format!("{before}{text}{after}")));
            let ran = folder.export();
            assert!(ran.status == 0 && ran.err.contains(&kept), "{}", ran.err);
            assert!(folder.files() == expected, "{kept}");
        }
    }
}

#[test]
fn other_line_ends_and_a_byte_order_mark_are_no_edit() {
    let folder = Folder::exported();
    let fresh = folder.files();
    folder.edit("tictactoe.v", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    folder.export().quietly();
    assert!(folder.files() == fresh);
}

#[test]
fn a_folder_from_the_first_release_is_recognised_and_its_edits_are_kept() {
    let folder = Folder::empty();
    let edited = "// Written by tictactoe. The next export replaces this file:\nmodule mine;\n";
    for (name, text) in [
        ("tictactoe.v", edited),
        ("basys3.xdc", include_str!("released/basys3.xdc")),
        ("build.tcl", include_str!("released/build.tcl")),
        ("project.tcl", include_str!("released/project.tcl")),
    ] {
        fs::write(folder.path(name), text).unwrap();
    }
    assert_eq!(folder.export().status, 0);
    let mut expected = Folder::exported().files();
    expected.insert("tictactoe.edited.v".into(), edited.into());
    assert!(folder.files() == expected, "{:?}", folder.files().keys());
}

#[test]
fn a_test_bench_of_the_users_own_stays_and_does_not_stop_the_export() {
    let folder = Folder::empty();
    fs::write(folder.path("tictactoe_tb.v"), "module mine;").unwrap();
    let ran = folder.export();
    assert!(ran.status == 0 && ran.err.contains("tictactoe_tb.v is your own"), "{}", ran.err);
    let mut expected = Folder::exported().files();
    assert!(expected.insert("tictactoe_tb.v".into(), "module mine;".into()).is_some());
    assert!(folder.files() == expected);
}

#[test]
fn a_waveform_does_not_replace_an_exported_file() {
    let folder = Folder::exported();
    let fresh = folder.files();
    for name in fresh.keys() {
        run_in(folder.0.path(), &["trace", "--out", name], "").assert_refused(1, "left alone");
    }
    assert!(folder.files() == fresh);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{FileTypeExt, symlink};
    use std::time::Duration;

    #[test]
    fn a_full_disk_leaves_the_earlier_export_whole() {
        let folder = Folder::exported();
        folder.edit("basys3.xdc", |text| format!("{text}# mine\n"));
        let before = folder.files();
        let with_small_files = "trap '' XFSZ; ulimit -f 8; exec \"$0\" export --out .";
        let mut command = assert_cmd::Command::new("sh");
        command.args(["-c", with_small_files, crate::PROGRAM]).current_dir(&folder.0);
        command.assert().code(1);
        assert!(folder.files() == before);
    }

    #[test]
    fn a_fifo_is_an_error() {
        let folder = Folder::empty();
        let fifo = folder.path("project.tcl");
        assert_cmd::Command::new("mkfifo").arg(&fifo).assert().success();
        let mut command = assert_cmd::Command::new(crate::PROGRAM);
        command.args(["export", "--classic", "--out"]).arg(folder.0.path());
        command.timeout(Duration::from_secs(60)).assert().code(1);
        assert!(fifo.metadata().unwrap().file_type().is_fifo());
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    }

    #[test]
    fn a_link_is_followed_and_a_read_only_file_is_respected() {
        let (folder, elsewhere) = (Folder::empty(), Folder::empty());
        let real = elsewhere.path("top.v");
        fs::write(&real, "").unwrap();
        symlink(&real, folder.path("tictactoe.v")).unwrap();
        folder.export().quietly();
        assert!(folder.path("tictactoe.v").is_symlink());
        assert!(elsewhere.files()["top.v"].contains("module tictactoe"));

        let mut permissions = real.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&real, permissions).unwrap();
        folder.export().assert_refused(1, "permission denied");
    }
}
