package clocktower.browser.compiler;

import clocktower.browser.patches.BitSetPatches;
import clocktower.browser.patches.CharsetPatches;
import clocktower.browser.patches.NumberPatches;
import clocktower.browser.patches.Patch;
import clocktower.browser.patches.RegexPatches;
import clocktower.browser.patches.RuntimePatches;
import clocktower.browser.patches.StreamPatches;
import clocktower.browser.patches.TextPatches;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.teavm.model.AccessLevel;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.CastInstruction;
import org.teavm.model.instructions.ExitInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** Applies each {@link Patch}, and withdraws the methods that would give other results than the JDK's in silence. */
public final class Patcher implements TeaVMPlugin {
    private static final List<Method> PATCHES = Stream.of(
                    BitSetPatches.class,
                    CharsetPatches.class,
                    NumberPatches.class,
                    RegexPatches.class,
                    RuntimePatches.class,
                    StreamPatches.class,
                    TextPatches.class)
            .flatMap(holder -> Stream.of(holder.getMethods()))
            .filter(method -> method.isAnnotationPresent(Patch.class))
            .sorted(Comparator.comparing(Method::toString))
            .toList();

    /** By class, a pattern for the descriptors. Code that reaches one of them fails the build, as "not found". */
    private static final Map<String, String> WITHDRAWN = Map.of(
            // They are the browser's own, and not exact to the bit. PortableMath has what a seeded draw needs.
            "java.lang.StrictMath", "(exp|log|pow|cbrt|hypot|a?sin|a?cos|a?tan).*",
            // Other algorithms than the JDK's.
            "java.util.random.RandomGenerator", "nextInt\\(II.*|nextLong\\(J.*|nextGaussian.*");

    @Override
    public void install(TeaVMHost host) {
        host.add(Patcher::transform);
    }

    private static void transform(ClassHolder type, ClassHolderTransformerContext context) {
        String withdrawn = WITHDRAWN.get(type.getName());
        for (MethodHolder method : List.copyOf(type.getMethods())) {
            if (withdrawn != null && method.getDescriptor().toString().matches(withdrawn)) {
                type.removeMethod(method);
            }
        }
        for (Method method : PATCHES) {
            Patch patch = method.getAnnotation(Patch.class);
            if (type.getName().equals(patch.value())) {
                apply(method, patch, type);
            } else if (type.getName().equals(method.getDeclaringClass().getName())
                    && !patch.original().isEmpty()) {
                linkOriginal(method, patch, type);
            }
        }
    }

    private static void apply(Method method, Patch patch, ClassHolder target) {
        ValueType[] signature = signature(method, !patch.isStatic());
        MethodHolder old = target.getMethod(new MethodDescriptor(method.getName(), signature));
        if (old != null) {
            target.removeMethod(old);
            if (!patch.original().isEmpty()) {
                add(target, new MethodDescriptor(patch.original(), signature), patch.isStatic(), old.getProgram());
            }
        }
        var body =
                new MethodReference(method.getDeclaringClass().getName(), method.getName(), signature(method, false));
        add(
                target,
                new MethodDescriptor(method.getName(), signature),
                patch.isStatic(),
                forwarding(body, patch.isStatic() ? 1 : 0, false));
    }

    private static void linkOriginal(Method method, Patch patch, ClassHolder holder) {
        var stub = new MethodDescriptor(patch.original(), signature(method, false));
        var original = new MethodReference(patch.value(), patch.original(), signature(method, !patch.isStatic()));
        holder.removeMethod(holder.getMethod(stub));
        add(holder, stub, true, forwarding(original, 1, !patch.isStatic()));
    }

    /** The parameters' types, and then the result's. */
    private static ValueType[] signature(Method method, boolean lessReceiver) {
        return Stream.concat(
                        Arrays.stream(method.getParameterTypes()).skip(lessReceiver ? 1 : 0),
                        Stream.of(method.getReturnType()))
                .map(ValueType::parse)
                .toArray(ValueType[]::new);
    }

    private static void add(ClassHolder type, MethodDescriptor descriptor, boolean isStatic, Program body) {
        MethodHolder method = new MethodHolder(descriptor);
        method.setLevel(AccessLevel.PUBLIC);
        if (isStatic) {
            method.getModifiers().add(ElementModifier.STATIC);
        }
        method.setProgram(body);
        type.addMethod(method);
    }

    /**
     * A body that passes its variables on to another method. Variable 0 is {@code this}, even in a static method, and
     * the parameters follow it.
     *
     * @param first the first variable to pass
     * @param onReceiver whether that one is the callee's receiver
     */
    private static Program forwarding(MethodReference callee, int first, boolean onReceiver) {
        Program program = new Program();
        int firstArgument = first + (onReceiver ? 1 : 0);
        Variable[] variables = IntStream.range(0, firstArgument + callee.parameterCount())
                .mapToObj(index -> program.createVariable())
                .toArray(Variable[]::new);
        InvokeInstruction call = new InvokeInstruction();
        call.setType(onReceiver ? InvocationType.VIRTUAL : InvocationType.SPECIAL);
        call.setMethod(callee);
        BasicBlock block = program.createBasicBlock();
        if (onReceiver) {
            // A patch may know its receiver only by an interface.
            CastInstruction cast = new CastInstruction();
            cast.setValue(variables[first]);
            cast.setTargetType(ValueType.object(callee.getClassName()));
            cast.setReceiver(program.createVariable());
            block.add(cast);
            call.setInstance(cast.getReceiver());
        }
        call.setArguments(Arrays.copyOfRange(variables, firstArgument, variables.length));
        call.setReceiver(callee.getReturnType().equals(ValueType.VOID) ? null : program.createVariable());
        ExitInstruction exit = new ExitInstruction();
        exit.setValueToReturn(call.getReceiver());
        block.add(call);
        block.add(exit);
        return program;
    }
}
