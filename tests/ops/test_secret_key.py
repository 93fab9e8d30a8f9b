from concurrent.futures import ThreadPoolExecutor

from fishsite.ops.secret_key import stored_secret_key
from tests.harness.waiting import wait_until


def test_it_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "secret_key"
    key = stored_secret_key(path)
    assert len(key) >= 50
    assert stored_secret_key(path) == key
    assert stored_secret_key(tmp_path / "another") != key
    assert path.stat().st_mode & 0o077 == 0


def test_processes_that_start_together_agree(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(stored_secret_key, [tmp_path / "secret_key"] * 8))
    assert len(keys) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["secret_key"]


def test_it_needs_no_hard_links(tmp_path, monkeypatch):
    monkeypatch.delattr("os.link")
    assert len(stored_secret_key(tmp_path / "secret_key")) >= 50


def test_an_empty_file_is_given_a_key(tmp_path):
    (tmp_path / "secret_key").touch()
    assert len(stored_secret_key(tmp_path / "secret_key")) >= 50


def test_a_site_with_no_key_does_not_start(new_site):
    site = new_site(migrated=True, FISH_COLLECT_STATIC="false")
    (site.folder / "data/secret_key").mkdir(parents=True)
    site.launch()
    wait_until(lambda: site.log)
    assert "set SECRET_KEY" in site.log
    assert site.process.wait() == 1
