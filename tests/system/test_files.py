import stat

from pr_steward.system.files import write_atomically


def mode_of(path):
    return stat.S_IMODE(path.lstat().st_mode)


def test_a_replaced_file_keeps_its_permissions_however_long_its_name(tmp_path):
    path = tmp_path / ("任" * 83 + ".md")
    path.write_bytes(b"old")
    path.chmod(0o640)
    write_atomically(path, b"new")
    assert (path.read_bytes(), mode_of(path), list(tmp_path.iterdir())) == (b"new", 0o640, [path])


def test_a_link_is_replaced_and_takes_nothing_from_its_target(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o777)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (target.read_bytes(), link.read_bytes(), mode_of(link) & 0o111) == (b"old", b"new", 0)
