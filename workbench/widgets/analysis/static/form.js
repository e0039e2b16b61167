// Enter in a field of the lab or of an analysis panel presses that form's main button.
// It waits for the key to be let go, by when the field has sent its text to Python.

if (!document.body.dataset.wbFormsSubmit) {
  document.body.dataset.wbFormsSubmit = "true";
  let pressedIn = null;
  const notePress = ({ key, target, isComposing, ctrlKey, metaKey, shiftKey }) => {
    const plain = key === "Enter" && !(isComposing || ctrlKey || metaKey || shiftKey);
    if (plain && target.matches(".wb-form input")) pressedIn = target;
  };
  const submit = ({ key }) => {
    if (key !== "Enter") return;
    pressedIn?.closest(".wb-analysis")?.querySelector(".wb-run .mod-primary").click();
    pressedIn = null;
  };
  document.body.addEventListener("keydown", notePress, true);
  document.body.addEventListener("keyup", submit, true);
}
