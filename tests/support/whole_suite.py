"""A pytest plugin. Under `CI=true` a test that did not run is a failure, unless ../shared/data is what it lacks."""

import os
import re

import pytest

NO_SHARED = "../shared/data is absent"
_HAS_TESTS = re.compile(r"^\s*(async )?def test_|^class Test", re.MULTILINE)


class WholeSuite:
    def __init__(self, config):
        self.config, self.files, self.faults = config, set(), []

    def pytest_collectreport(self, report):
        if report.skipped:
            self.pytest_runtest_logreport(report)

    def pytest_runtest_logreport(self, report):
        self.files.add(report.nodeid.partition("::")[0])
        if report.skipped and NO_SHARED not in str(report.longrepr):
            reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else "expected to fail"
            self.faults.append(f"{report.nodeid} did not run. {reason}")

    def pytest_sessionfinish(self, session):
        options, root = self.config.option, self.config.rootpath
        narrowed = options.keyword or options.markexpr or options.collectonly or options.lf
        if self.config.args_source != pytest.Config.ArgsSource.ARGS and not narrowed and not session.exitstatus:
            for path in sorted((root / "tests").rglob("*.py")):
                file = path.relative_to(root).as_posix()
                if file not in self.files and _HAS_TESTS.search(path.read_text(encoding="utf-8")):
                    self.faults.append(f"{file} has tests, and was not collected.")
        if self.faults and not session.exitstatus:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        for fault in self.faults:
            terminalreporter.write_line(f"FAILED {fault}", red=True)


def pytest_configure(config):
    if os.environ.get("CI") == "true" and not hasattr(config, "workerinput"):
        config.pluginmanager.register(WholeSuite(config))
