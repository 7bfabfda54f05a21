// Runs in the page, before its own scripts.

/** For `init`: keeps every device in `window.devices`, and counts their calls in `window.gpuCalls`. */
export function watchGpu() {
  window.devices = [];
  window.gpuCalls = {};
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (...args) {
    window.devices.push(await requestDevice.apply(this, args));
    return window.devices.at(-1);
  };
  const made = Object.getOwnPropertyNames(GPUDevice.prototype).filter((name) => /^create(?!CommandEncoder)/.test(name));
  for (const [owner, name] of [...made.map((name) => [GPUDevice, name]), [GPUQueue, 'submit']]) {
    const original = owner.prototype[name];
    owner.prototype[name] = function (...args) {
      window.gpuCalls[name] = (window.gpuCalls[name] ?? 0) + 1;
      return original.apply(this, args);
    };
  }
}
