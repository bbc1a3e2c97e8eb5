package arena

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is a bot and every process that it starts: a job object, which kills
// them when its handle closes, as it does when this program dies.
type family struct{ job windows.Handle }

func startFamily(bot *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job}
	if err := f.start(bot); err != nil {
		f.kill()
		return nil, err
	}
	return f, nil
}

func (f *family) start(bot *exec.Cmd) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	// In a group of its own the bot gets no Ctrl-C, which would be taken for a crash.
	bot.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := bot.Start(); err != nil {
		return err
	}
	var assignErr error
	err := bot.Process.WithHandle(func(handle uintptr) {
		assignErr = windows.AssignProcessToJobObject(f.job, windows.Handle(handle))
	})
	if err = errors.Join(err, assignErr); err != nil {
		return errors.Join(err, bot.Process.Kill(), bot.Wait())
	}
	return nil
}

func (f *family) kill() { _ = windows.CloseHandle(f.job) }
